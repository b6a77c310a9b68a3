import type { Scene } from '../../index.ts';

const texts = import.meta.glob<string>(
  '../../../../examples/{helicopters,tree,platforms,village,maze,secret-door,guess,catch,adventure,sentry,flock,wolf-sheep,ants}/*.{json,lua,js,ts,tmx,tmj,tsx,tsj}',
  {
    query: '?raw',
    import: 'default',
    eager: true,
  },
);
/** As data URLs. */
const media = import.meta.glob<string>('../../../../examples/{guess,catch,adventure}/*.{png,wav}', {
  query: '?inline',
  import: 'default',
  eager: true,
});

export const gallery: Readonly<Record<string, string>> = {
  helicopters: 'Helicopters',
  tree: 'Turtle tree',
  platforms: 'Platforms',
  village: 'Village',
  maze: 'Maze robot',
  'secret-door': 'Secret door',
  guess: 'Guess the number',
  catch: 'Catch the apples',
  adventure: 'The stolen bell',
  sentry: 'Sentry, in TypeScript',
  flock: 'Flock',
  'wolf-sheep': 'Wolves and sheep',
  ants: 'Ants',
};

export function exampleScene(id: string): Scene {
  const own = Object.entries({ ...texts, ...media }).filter(([path]) => path.includes(`/examples/${id}/`));
  const { 'scene.json': scene, ...files } = Object.fromEntries(
    own.map(([path, text]) => [path.replace(/^.*\//, ''), text]),
  );
  return { ...(JSON.parse(scene) as Scene), files };
}
