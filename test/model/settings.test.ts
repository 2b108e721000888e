import { format } from 'prettier';
import { expect, test } from 'vitest';
import { configure, PRESETS } from '../../src/model/config.js';
import { migrateConfig } from '../../src/model/migrate.js';
import { settingsReference } from '../../src/model/settings/reference.js';
import { readJson } from '../../src/util/files.js';

test('the reference of the settings is what the schema says', async () => {
  expect(settingsReference()).not.toContain('undefined');
  await expect(await format(settingsReference(), { parser: 'markdown' })).toMatchFileSnapshot('../../docs/settings.md');
});

test("an architecture takes no other's settings", () =>
  expect(() => configure(PRESETS.deepfix, { model: { heads: 2 } })).toThrow('there is no key "heads"'));

test.each(['paper', 'deepfix'])("0.3.0's config of %s keeps its meaning", (name) => {
  const { config } = readJson(`test/released/0.3.0/${name}-cell.json`);
  expect(migrateConfig(config)).toMatchObject({
    input: config.input,
    training: config.training,
    model: { architecture: config.model.architecture, width: config.model.width },
    data: { ...config.data, misconceptionShare: 0 },
    search: { ...config.search, proposers: ['model'], budgetGrowth: 0, refund: 0 },
  });
});
