import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { applyChange, changeBetween, invert } from '../../src/main/editor/document/change.ts';
import { matchItems } from '../../src/main/editor/document/match-items.ts';
import { mergeText } from '../../src/main/editor/document/merge-text.ts';
import { projectOf } from '../../src/main/editor/document/project.ts';
import { addWire, deleteActor, paintTile, renameActor } from '../../src/main/editor/document/scene-edits.ts';
import { WorkingCopy } from '../../src/main/editor/document/working-copy.ts';
import { parseScene } from '../../src/main/editor/storage/parse-scene.ts';
import { patchJson } from '../../src/main/editor/document/patch-json.ts';
import { decodeShared, encodeShared } from '../../src/main/editor/storage/share-link.ts';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 16, numRuns: 500 });

describe('merging', () => {
  const base = projectOf('A', {
    version: 1,
    level: { map: ['..', '..'] },
    actors: [{ name: 'door' }, { name: 'plate' }, { name: 'twin' }, { name: 'twin', props: { of: { $actor: 2 } } }],
  });
  const edited = (recipe) => {
    const copy = new WorkingCopy(base);
    copy.edit(recipe);
    return copy.project;
  };
  const merge = (ours, theirs, winner) => {
    const { project, clashes } = applyChange(edited(ours), changeBetween(base, edited(theirs)), winner);
    return { ...project.scene, places: clashes.map(({ place }) => place) };
  };
  const wire = (actor) => ({ from: { actor: 'plate', output: 'A' }, to: { actor, input: 'B' } });
  const wireTo = (actor) => (project) => addWire(project.scene, wire(actor));
  const removeDoor = (project) => deleteActor(project, [], 0);

  test('a reference follows its actor through a rename or a deletion on the other side', () => {
    expect(merge((project) => renameActor(project, [], 0, 'gate'), wireTo('door')).wires).toEqual([wire('gate')]);
    expect(merge(wireTo(3), removeDoor)).toMatchObject({ wires: [wire(2)], places: [] });
  });

  test('to delete an actor clashes with a new reference to it, and neither outcome dangles', () => {
    for (const [ours, theirs, keeps, drops] of [
      [wireTo('door'), removeDoor, 'present', 'incoming'],
      [removeDoor, wireTo('door'), 'incoming', 'present'],
    ]) {
      const [kept, dropped] = [merge(ours, theirs, keeps), merge(ours, theirs, drops)];
      expect([kept.places, kept.actors.length, kept.wires]).toEqual([['door'], 4, [wire('door')]]);
      expect([dropped.actors.length, dropped.wires]).toEqual([3, []]);
    }
  });

  test('tiles merge one by one, though the level grows', () => {
    const paint = (column, row, tile) => (project) => paintTile(project.scene, column, row, tile);
    expect(merge(paint(-1, 0, 1), paint(1, 2, 2)).level).toEqual({ left: -1, map: ['#..', '...', '..2'] });
    expect(merge(paint(0, 0, 1), paint(0, 0, 2)).places).toEqual(['level › column 0, row 0']);
    expect(merge(paint(0, 0, 1), ({ scene }) => (scene.level = { file: 'a.tmx' })).places).toEqual(['level']);
  });

  test('a change and its inverse lead from one project to the other and back', () => {
    const after = edited((project) => (wireTo(3)(project), removeDoor(project), (project.title = 'B')));
    const change = changeBetween(base, after);
    expect([applyChange(base, change).project, applyChange(after, invert(change)).project]).toEqual([after, base]);
  });

  const text = fc.array(fc.constantFrom('a', 'b', 'c', ''), { maxLength: 8 }).map((lines) => lines.join('\n'));
  const unasked = () => expect.unreachable();

  test('a text that one side changed, or both alike, merges to that', () =>
    holds(text, text, (old, now) => {
      const merged = [
        mergeText(old, now, old, unasked),
        mergeText(old, old, now, unasked),
        mergeText(old, now, now, unasked),
      ];
      expect(merged).toEqual([now, now, now]);
    }));

  test('neighbouring lines merge, and the same line is asked about', () => {
    expect(mergeText('a\nb\nc', 'A\nb\nc', 'a\nB\nc\nd', unasked)).toBe('A\nB\nc\nd');
    const asked = [];
    expect(mergeText('a\nb\nc', 'A\nx\nc', 'a\ny\nC', (...args) => asked.push(args))).toBe('A\ny\nC');
    expect(asked).toEqual([[2, ['x'], ['y']]]);
  });

  test('actors in a file are known by content, name and place', () => {
    const [a, b, c] = ['a', 'b', 'c'].map((name, x) => ({ name, x, y: x }));
    expect(matchItems([a, b, c], [c, { ...a, x: 9, y: 9 }, { ...b, name: 'renamed' }])).toEqual([2, 0, 1]);
    expect(matchItems([a, b, c], [a, { name: 'other', x: 7, y: 7 }, c])).toEqual([0, -1, 2]);
  });
});

describe("a scene's text", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, 2, null, 'a, // b', '/* c'),
      fc.array(tie('value'), { maxLength: 4 }),
      fc.dictionary(fc.constantFrom('a', 'b', 'name'), tie('value'), { noNullPrototype: true }),
    ),
  }));
  const gaps = fc.infiniteStream(fc.constantFrom('', ' ', '\n  ', '/* #, */', ' // #, "\n', '\n/* #\n*/ ', '\n// #\n'));

  /** With comments and trailing commas wherever they may be. */
  function spell(part, next) {
    if (typeof part !== 'object' || !part) return JSON.stringify(part);
    const members = Object.entries(part).map(
      ([key, item]) => `${next()}${Array.isArray(part) ? '' : `"${key}": `}${spell(item, next)}${next()}`,
    );
    const inside = `${members.join(',')}${members.length && next() === ' ' ? ',' : ''}${next()}`;
    return Array.isArray(part) ? `[${inside}]` : `{${inside}}`;
  }
  const commented = (part, stream) => {
    let count = 0;
    return spell(part, () => stream.next().value.replace('#', () => `#${count++}#`));
  };
  const read = (text) => {
    const errors = [];
    return [parse(text, errors, { allowTrailingComma: true }), errors];
  };

  test('can be made to hold any value', () =>
    holds(value, value, gaps, (old, now, stream) => {
      const text = commented(old, stream);
      expect([read(patchJson(text, now)), patchJson(text, old)]).toEqual([[now, []], text]);
    }));

  test('keeps every comment among members that come, go and move', () => {
    const list = fc.array(fc.nat(5), { maxLength: 5 });
    const record = fc.dictionary(fc.constantFrom('a', 'b', 'c'), fc.nat(2), { noNullPrototype: true });
    holds(fc.tuple(list, record), fc.tuple(list, record), gaps, ([a, b], [c, d], stream) => {
      const text = commented({ list: a, record: b }, stream);
      const patched = patchJson(text, { list: c, record: d });
      const comments = (source) => (source.match(/#\d+#/g) ?? []).sort();
      expect([read(patched), comments(patched)]).toEqual([[{ list: c, record: d }, []], comments(text)]);
    });
  });

  test.for([
    ['{ "a": 1, "b": 2 }', { b: 2, c: [3] }, '{ "b": 2, "c": [3] }'],
    ['[1, 2]', [0, 1, 2], '[0, 1, 2]'],
    ['[1, 2]', [2], '[2]'],
    ['{\n  "actors": []\n}', { actors: [{ x: 1 }] }, '{\n  "actors": [\n    { "x": 1 }\n  ]\n}'],
    ['{\n\t"a": 1 // one\n}', { a: 1, b: { c: 2 } }, '{\n\t"a": 1, // one\n\t"b": { "c": 2 }\n}'],
    ['{\n  "a": 1,\n  // why\n  "b": 2 // two\n}', { a: 1 }, '{\n  "a": 1\n  // why\n  // two\n}'],
  ])('keeps its layout: %j', ([text, wanted, expected]) => expect(patchJson(text, wanted)).toBe(expected));

  test.for([
    ['{\n"a": }', 's.json:2: this is not valid JSON'],
    ['{ "seed": 1,\n"seed": 2 }', 's.json:2: the key "seed" is given twice'],
    ['{ "actors": [\n\nnull] }', 's.json:3: actors.0 must be a record'],
    ['{ "wires": [\n{ "to": {} }] }', 's.json:2: wires.0.from is missing'],
    ['[]', 's.json:1: the scene must be a record'],
  ])('is refused if it cannot be edited: %j', ([text, message]) =>
    expect(() => parseScene('s.json', text)).toThrow(message),
  );
});

describe('a share link', () => {
  test('gives back what was shared, and is refused when cut short', () =>
    holds(fc.string({ unit: 'grapheme' }), fc.nat(), (title, cut) => {
      const shared = { title, scene: { version: 1 } };
      const link = encodeShared(shared);
      expect(decodeShared(link)).toEqual(shared);
      expect(() => decodeShared(link.slice(0, cut % (link.length - 3)))).toThrow('damaged');
    }));

  test('is refused at its limit, without the rest being inflated', () => {
    const packed = deflateSync(new Uint8Array(40 * 2 ** 20));
    // The end is missing, so to read that far would give another error.
    const link = `1.${Buffer.from(packed.subarray(0, -100)).toString('base64url')}`;
    expect(() => decodeShared(link)).toThrow('more than 16 MiB');
    expect(() => encodeShared({ title: 'x'.repeat(2 ** 24), scene: {} })).toThrow('at most 16 MiB');
  });
});
