import type { Language } from '../../shared/actor-spec.ts';
import type { ActorSpec, Scene } from '../index.ts';

/** The width of the square of ground that each actor has to itself, so that every crowd is as dense as any other. */
const SPACING = 32;

export interface Plan {
  /** The level, if there is one. */
  readonly scene: Scene;
  /** The crowd starts on a square from 0 to this. */
  readonly side: number;
  readonly specOf: (index: number) => ActorSpec;
}

export interface Workload {
  readonly title: string;
  plan(count: number, language: Language): Plan;
}

type Texts = Record<Language, string>;

/** Each script starts with a short random wait, so that the crowd's commands do not all end in one frame. */
const forever = (body: Texts): Texts => ({
  lua: `wait(math.random() / 2)\nwhile true do\n${body.lua}\nend`,
  js: `wait(Math.random() / 2);\nwhile (true) {\n${body.js}\n}`,
});

const patrol = (degrees = 45, distance = 50): Texts =>
  forever({ lua: `move(${distance}) turn(${degrees})`, js: `move(${distance}); turn(${degrees});` });

const walk = forever({
  lua: 'move(100 / 7) turn(math.random() < 0.5 and 45 or -45)',
  js: 'move(100 / 7); turn(Math.random() < 0.5 ? 45 : -45);',
});

/** Each bird turns toward the heading of its three nearest neighbours. The field wraps round. */
const flock = (side: number): Texts =>
  forever({
    lua: `local heading, near, pull = self.heading, nearby(48), 0
for i = 1, math.min(3, #near) do pull = pull + ((near[i].heading - heading + 540) % 360 - 180) end
turn(pull / 8 + math.random() * 40 - 20) move(50)
local x, y = self.x, self.y
if x < 0 or y < 0 or x > ${side} or y > ${side} then teleport((x + ${side}) % ${side}, (y + ${side}) % ${side}) end`,
    js: `const heading = self.heading, near = nearby(48);
let pull = 0;
for (let i = 0; i < Math.min(3, near.length); i++) pull += ((near[i].heading - heading + 540) % 360) - 180;
turn(pull / 8 + Math.random() * 40 - 20); move(50);
const x = self.x, y = self.y;
if (x < 0 || y < 0 || x > ${side} || y > ${side}) teleport((x + ${side}) % ${side}, (y + ${side}) % ${side});`,
  });

const sleep: Texts = { lua: 'while true do wait(3600) end', js: 'while (true) wait(3600);' };
const runaway: Texts = { lua: 'while true do end', js: 'while (true) {}' };

const bounce = forever({
  lua: 'turn(move(50) and 45 or 135)',
  js: 'turn(move(50) ? 45 : 135);',
});
const counter: Texts = {
  lua: 'local visits = 0\non("enter", function() visits = visits + 1 end)',
  js: 'let visits = 0;\non("enter", () => { visits++; });',
};

/** A fence, with a pillar on every sixth corner inside it. Actors stand on odd tiles. */
function walls(side: number): Scene {
  const tiles = (side / SPACING) * 2 + 1;
  const isWall = (col: number, row: number): boolean =>
    col % (tiles - 1) === 0 || row % (tiles - 1) === 0 || (col % 6 === 0 && row % 6 === 0);
  const map = Array.from({ length: tiles }, (_, row) =>
    Array.from({ length: tiles }, (__, col) => (isWall(col, row) ? '#' : '.')).join(''),
  );
  return { version: 1, level: { map, tileSize: SPACING / 2 } };
}

type Part = Omit<ActorSpec, 'script'> & { readonly texts: Texts; readonly file?: string };

function workload(title: string, partOf: (index: number, side: number) => Part, sceneOf?: typeof walls): Workload {
  return {
    title,
    plan(count, language) {
      const columns = Math.ceil(Math.sqrt(count));
      const side = columns * SPACING;
      const parts = Array.from({ length: Math.min(count, 1000) }, (_, index): ActorSpec => {
        const { texts, file = 'crowd', ...spec } = partOf(index, side);
        return { ...spec, script: { language, source: texts[language], name: `${file}.${language}` } };
      });
      return {
        scene: sceneOf?.(side) ?? { version: 1 },
        side,
        specOf: (index) => ({
          x: ((index % columns) + 0.75) * SPACING,
          y: (Math.floor(index / columns) + 0.75) * SPACING,
          heading: (index * 137) % 360,
          ...parts[index % 1000],
        }),
      };
    },
  };
}

const [patrolling, oneInHundred] = [patrol(), (index: number): boolean => index % 100 === 50];

/** The crowds of the stress page, of `stagecue bench` and of the manual's figures. */
export const workloads = {
  patrol: workload('Patrol', () => ({ texts: patrolling })),
  walk: workload('Random walk', () => ({ texts: walk, turnSpeed: 315 })),
  flock: workload('Flock', (_, side) => ({ texts: flock(side) })),
  sleepers: workload('Sleepers', () => ({ texts: sleep })),
  sources: workload('1,000 sources', (index) => ({
    texts: patrol(40 + index / 100, 55 - index / 100),
    file: `patrol${index}`,
  })),
  runaways: workload('1% runaways', (index) =>
    oneInHundred(index) ? { texts: runaway, file: 'runaway', color: '#e5484d' } : { texts: patrolling },
  ),
  walls: workload(
    'Walls and triggers',
    (index) =>
      oneInHundred(index)
        ? { texts: counter, file: 'trigger', trigger: true, width: 48, height: 48, color: '#f5a524' }
        : { texts: bounce },
    walls,
  ),
} satisfies Record<string, Workload>;

export type WorkloadName = keyof typeof workloads;
