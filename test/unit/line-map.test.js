import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mapLine } from '../../src/main/editor/document/line-map.ts';

const lines = fc.array(fc.constantFrom('move(1)', 'turn(90)', 'end', '', '  move(1)'), { minLength: 1, maxLength: 12 });

test('a line that is kept reads the same, and every line lands inside the text', () => {
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      before.forEach((text, i) => {
        const { line, fate } = mapLine(before.join('\n'), after.join('\r\n'), i + 1);
        expect(after[line - 1]).toBeDefined();
        if (fate === 'kept') expect(after[line - 1].trim()).toBe(text.trim());
      });
    }),
    { seed: 1 },
  );
});

test('an insertion moves just the lines below it, even among equal ones', () => {
  fc.assert(
    fc.property(lines, fc.nat(), (before, where) => {
      const at = where % (before.length + 1);
      const after = before.toSpliced(at, 0, 'new', 'newer').join('\n');
      expect(before.map((_, i) => mapLine(before.join('\n'), after, i + 1))).toEqual(
        before.map((_, i) => ({ line: i + (i < at ? 1 : 3), fate: 'kept' })),
      );
    }),
    { seed: 1 },
  );
});

test.for([
  ['edited', 'a\nmove(20)\nb', { line: 2, fate: 'edited' }],
  ['edited below a new line', 'a\n-- far\nmove(20)\nb', { line: 3, fate: 'edited' }],
  ['moved', 'a\nb\nmove(10)', { line: 3, fate: 'kept' }],
  ['deleted', 'a\nb', { line: 2, fate: 'gone' }],
])('a line that is %s', ([, after, expected]) => {
  expect(mapLine('a\nmove(10)\nb', after, 2)).toEqual(expected);
});
