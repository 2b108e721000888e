import type { CommandModule } from 'yargs';
import type { CrossvalOptions } from '../evaluate/experiment/experiment.js';
import { BACKENDS } from '../infer/backends.js';
import type { Preset } from '../model/config.js';
import {
  byOption,
  llmFrom,
  llmOptions,
  number,
  presetOptions,
  required,
  sampleOption,
  text,
  type LlmArguments,
} from './options.js';
import { printReport, withProgress } from './output.js';

interface Arguments extends LlmArguments, Omit<CrossvalOptions, 'system'> {
  preset?: Preset;
  config?: string;
  checkpoint?: string;
}

export const crossvalCommand: CommandModule<object, Arguments> = {
  command: 'crossval',
  describe: 'Train and evaluate one system on each fold of a corpus',
  builder: (yargs) =>
    yargs
      .option('corpus', required('A corpus'))
      .options(presetOptions)
      .option('backend', { choices: BACKENDS, describe: "The system; by default, the preset's model" })
      .option('checkpoint', text('Models trained before, with {fold} in the path'))
      .option('folds', number("Deal this many folds, in place of the corpus's own"))
      .option('by', byOption)
      .option('sample', sampleOption)
      .option('jobs', number('Folds to run at once (1)'))
      .options(llmOptions)
      .option('out', required("The run's folder")),
  handler: async (args) => {
    const { corpus, preset, backend, checkpoint, folds, by, sample, jobs, out } = args;
    const { crossvalPlan, runExperiment } = await import('../evaluate/experiment/experiment.js');
    const { readYaml } = await import('../yaml.js');
    const config = args.config === undefined ? undefined : (readYaml(args.config) as Record<string, unknown>);
    const system = { preset, config, backend, checkpoint, llm: llmFrom(args) };
    const plan = crossvalPlan({ corpus, system, folds, by, sample, jobs, out });
    await printReport(await withProgress((onProgress) => runExperiment(plan, onProgress)), out);
  },
};
