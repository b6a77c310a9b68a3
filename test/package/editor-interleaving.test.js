// Seeded interleavings of edits, undo, redo and saves, on the editor's own document and keepers.
//
// Each edit leaves a mark that is found nowhere else. A mark may vanish only if a user who saw it wrote
// over it, undid the step that made it, or chose against it in a conflict. It may return only by undo or redo.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test, vi } from 'vitest';
import { projectOf } from '../../src/main/editor/document/project.ts';
import { addActor, deleteActor, renameActor } from '../../src/main/editor/document/scene-edits.ts';
import { BrowserKeeper } from '../../src/main/editor/storage/browser-keeper.ts';
import { FolderKeeper } from '../../src/main/editor/storage/folder-keeper.ts';
import { ServedFolder } from '../../src/main/editor/storage/served-folder.ts';
import { serveEditor } from './editor-server.js';
import { folder, write } from './folder.js';

/** Set RUNS for a longer search. */
const RUNS = Number(process.env.RUNS ?? 150);
vi.setConfig({ testTimeout: RUNS * 4000 });

const files = { 'a.lua': 'one\ntwo\nthree\nfour\n', 'b.lua': 'five\nsix\n' };
const actors = ['a', 'b', 'c'].map((name, i) => ({ name, x: i, y: i, heading: i }));
const marksIn = (value) => new Set(JSON.stringify(value ?? '').match(/mark\d+_/g));
const without = (marks, others) => [...marks].filter((mark) => !others.has(mark));

/** Each is given a scene to change, a new mark, a way to choose, and what adds, deletes and renames an actor. */
const EDITS = {
  label: (scene, mark, pick) => scene.actors.length && (pick(scene.actors).label = mark),
  prop: (scene, mark, pick) => scene.actors.length && ((pick(scene.actors).props ??= {})[pick(['p', 'q'])] = mark),
  tag: (scene, mark, pick) => scene.actors.length && (pick(scene.actors).tags ??= []).push(mark),
  add: (scene, mark, pick, { add }) => add({ name: mark, x: mark.length, sprite: mark }),
  remove: (scene, mark, pick, { remove }) => scene.actors.length > 1 && remove(pick([...scene.actors.keys()])),
  rename: (scene, mark, pick, { rename }) => scene.actors.length && rename(pick([...scene.actors.keys()]), mark),
  newFile: (scene, mark) => (
    (scene.files[`f${mark.slice(4, -1)}.lua`] = `${mark}\n`),
    (scene.modules ??= []).push(`f${mark.slice(4, -1)}.lua`)
  ),
  insertLine: (scene, mark, pick) => editLine(scene, pick, 0, mark),
  changeLine: (scene, mark, pick) => editLine(scene, pick, 1, mark),
  deleteLine: (scene, mark, pick) => editLine(scene, pick, 1),
};

function editLine(scene, pick, count, ...added) {
  const path = pick(Object.keys(scene.files).sort());
  const lines = scene.files[path].split('\n');
  scene.files[path] = lines.toSpliced(pick([...lines.keys()]), count, ...added).join('\n');
}

const ACTS = [
  ...Object.keys(EDITS),
  'undo',
  'undo',
  'undo',
  'redo',
  'redo',
  'sync',
  'sync',
  'sync',
  'choose',
  'settle',
];
const scripts = (parties) =>
  fc.array(fc.tuple(fc.nat(parties - 1), fc.constantFrom(...ACTS), fc.noBias(fc.nat(2 ** 24))), {
    minLength: 40,
    maxLength: 40,
  });

function picker(number) {
  return (list) => {
    const chosen = list[number % list.length];
    number = Math.floor(number / list.length);
    return chosen;
  };
}

/** The marks that must be there, and those that may be. */
class Ledger {
  due = new Set();
  allowed = new Set();
  count = 0;

  newMark = () => `mark${++this.count}_`;

  /** Notes what a user did, and returns the marks that came and went by it. */
  note(before, after) {
    const [old, now] = [marksIn(before), marksIn(after)];
    const [came, went] = [without(now, old), without(old, now)];
    for (const mark of came) if (!this.allowed.has(mark)) this.due.add(mark);
    for (const mark of came) this.allowed.add(mark);
    for (const mark of went) this.due.delete(mark);
    return { came: new Set(came), went: new Set(went) };
  }

  check(scene) {
    const present = marksIn(scene);
    expect({ lost: without(this.due, present), returned: without(present, this.allowed) }).toEqual({
      lost: [],
      returned: [],
    });
    [this.due, this.allowed] = [present, new Set(present)];
  }
}

/** A user at a tab, with an account of their own steps that is kept apart from the editor's. */
class User {
  past = [];
  future = [];

  constructor(keeper, ledger, counts) {
    Object.assign(this, { keeper, ledger, counts, copy: keeper.merger.copy });
  }

  get scene() {
    return this.copy.project.scene;
  }

  edit(kind, pick) {
    const { project } = this.copy;
    this.copy.edit((draft) =>
      EDITS[kind](draft.scene, this.ledger.newMark(), pick, {
        add: (spec) => addActor(draft, spec),
        remove: (index) => deleteActor(draft, [], index),
        rename: (index, name) => renameActor(draft, [], index, name),
      }),
    );
    if (this.copy.project !== project) this.#stepped(this.ledger.note(project.scene, this.scene));
  }

  reverse(way) {
    const [from, to] = way === 'undo' ? [this.past, this.future] : [this.future, this.past];
    const [{ project }, step] = [this.copy, from.pop()];
    if (this.copy[way]().length) this.counts.skipped++;
    if (this.copy.project === project) return;
    const done = this.ledger.note(project.scene, this.scene);
    expect([way, without(done.went, step.came)]).toEqual([way, []]);
    to.push(done);
    this.counts.reversed++;
  }

  choose(side) {
    const { merger } = this.keeper;
    for (const { file } of merger.conflicts) {
      const [before, versions] = [this.scene, []];
      this.copy.onChange = (cause, old) => cause === 'user' && versions.push(old.scene);
      const setAside = marksIn(merger.resolve(file, side));
      this.copy.onChange = () => {};
      const loser = versions[0] ?? this.scene;
      expect(
        without(marksIn(before), marksIn([this.scene, [...setAside]])).filter((it) => this.ledger.due.has(it)),
      ).toEqual([]);
      for (const mark of setAside) this.ledger.allowed.add(mark);
      const step = this.ledger.note(loser, this.scene);
      expect(without(step.went, setAside)).toEqual([]);
      if (versions.length) this.#stepped(step);
      this.counts.chosen++;
    }
  }

  #stepped(step) {
    this.past.push(step);
    this.future.length = 0;
  }
}

/** `outsider`, if given, is the last party. */
async function play(script, { users, ledger, outsider, stored }) {
  const sync = (user) => user.keeper.sync();
  const settle = async (pick) => {
    for (let round = 0; round < 3; round++) {
      for (const user of users) {
        await sync(user);
        if (!user.keeper.merger.conflicts.length) continue;
        user.choose(pick(['mine', 'theirs']));
        await sync(user);
      }
    }
    for (const { scene, keeper } of users) {
      expect([keeper.troubles, keeper.merger.unsaved]).toEqual([[], []]);
      expect({ ...scene, files: undefined }).toEqual({ ...stored(), files: undefined });
      expect(stored().files).toMatchObject(scene.files);
    }
    ledger.check(stored());
  };
  for (const [party, act, number] of script) {
    const [user, pick] = [users[party], picker(number)];
    if (act === 'settle') await settle(pick);
    else if (!user) outsider(act, pick);
    else if (act === 'sync') await sync(user);
    else if (act === 'choose') user.choose(pick(['mine', 'theirs']));
    else if (act in EDITS) user.edit(act, pick);
    else user.reverse(act);
    // Several tabs may save at the same moment.
    if (!outsider && number % 3)
      await Promise.all(users.filter((each, i) => each === user || (number >> i) % 2).map(sync));
  }
  await settle(picker(script.length));
}

function expectVariety(counts) {
  for (const count of Object.values(counts)) expect(count).toBeGreaterThan(0);
}

test('no edit is lost between tabs that share a project, even when they save at the same moment', async () => {
  const counts = { skipped: 0, reversed: 0, chosen: 0 };
  const property = fc.asyncProperty(scripts(3), async (script) => {
    const [ledger, project] = [new Ledger(), projectOf('Shared', { version: 1, actors, files })];
    let latest;
    const store = {
      read: async () => structuredClone(latest),
      write: async (id, given, over) => latest?.revision === over && !!(latest = structuredClone(given)),
    };
    const users = [0, 1, 2].map(
      () => new User(new BrowserKeeper(store, 'id', { base: project, project }), ledger, counts),
    );
    await Promise.all(users.map(({ keeper }) => keeper.sync(true)));
    await play(script, { users, ledger, stored: () => latest.scene });
  });
  await fc.assert(property, { seed: 16, numRuns: RUNS, endOnFailure: true });
  expectVariety(counts);
});

test('no edit is lost between two tabs and a program that writes their folder', async (context) => {
  const cwd = folder();
  const url = await serveEditor(context, join(cwd, 'scene.json'));
  const post = (route, body) =>
    fetch(`${url}api/${route}`, { method: 'POST', body, headers: { origin: url.slice(0, -1) } });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const scriptNames = () => readdirSync(cwd).filter((name) => name.endsWith('.lua'));
  const stored = () => ({
    ...parse(read('scene.json')),
    files: Object.fromEntries(scriptNames().map((name) => [name, read(name)])),
  });
  const store = ({ files: texts, ...scene }) => {
    writeFileSync(join(cwd, 'scene.json'), `// By hand.\n${JSON.stringify(scene, null, 1)}`);
    write(cwd, texts);
  };
  const counts = { skipped: 0, reversed: 0, chosen: 0 };
  const property = fc.asyncProperty(scripts(3), async (script) => {
    for (const name of scriptNames()) rmSync(join(cwd, name));
    store({ version: 1, actors, modules: Object.keys(files), files });
    const ledger = new Ledger();
    const open = async () => new User(await FolderKeeper.open(new ServedFolder(post)), ledger, counts);
    const outsider = (act, pick) => {
      const [before, scene] = [stored(), stored()];
      EDITS[act]?.(scene, ledger.newMark(), pick, {
        add: (spec) => scene.actors.splice(pick([...scene.actors.keys()]), 0, spec),
        remove: (index) => scene.actors.splice(index, 1),
        rename: (index, name) => (scene.actors[index].name = name),
      });
      ledger.note(before, scene);
      store(scene);
    };
    await play(script, { users: [await open(), await open()], ledger, outsider, stored });
    expect(read('scene.json')).toMatch(/^\/\/ By hand/);
  });
  await fc.assert(property, {
    seed: 16,
    numRuns: RUNS / 10,
    endOnFailure: true,
  });
  expectVariety(counts);
});
