/** How a long job tells its caller where it stands. */
export type OnProgress = (progress: { stage: string; done: number; total: number; note?: string }) => void;
