/** Where the public corpora are, and whom to credit. */
export const PUBLIC_CORPORA = {
  prutor: {
    url: 'https://www.cse.iitk.ac.in/users/karkare/prutor/prutor-deepfix-09-12-2017.zip',
    credit:
      'Apache-2.0. Cite DeepFix (Gupta, Pal, Kanade and Shevade, AAAI 2017) and Prutor (Das, Ahmed, Karkare and Gulwani, 2016).',
  },
  tracer: {
    url: 'https://github.com/umairzahmed/tracer/raw/e412708/data/dataset/singleL/singleL_Test.zip',
    credit:
      'Apache-2.0. Cite TRACER (Ahmed, Kumar, Karkare, Kar and Gulwani, ICSE-SEET 2018) and Prutor (Das, Ahmed, Karkare and Gulwani, 2016).',
  },
  'c-pack-ipas': {
    url: 'https://github.com/pmorvalho/C-Pack-IPAs/archive/78574f9.zip',
    credit: 'MIT. Cite C-Pack of IPAs (Orvalho, Janota and Manquinho, APR 2024).',
  },
};

export type PublicCorpus = keyof typeof PUBLIC_CORPORA;
