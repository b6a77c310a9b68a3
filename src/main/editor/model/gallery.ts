import type { Scene } from '../../index.ts';

const texts = import.meta.glob<string>('../../../../examples/{helicopters,platforms,village,maze,secret-door}/*', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const gallery: Readonly<Record<string, string>> = {
  helicopters: 'Helicopters',
  platforms: 'Platforms',
  village: 'Village',
  maze: 'Maze robot',
  'secret-door': 'Secret door',
};

export function exampleScene(id: string): Scene {
  const own = Object.entries(texts).filter(([path]) => path.includes(`/examples/${id}/`));
  const { 'scene.json': scene, ...files } = Object.fromEntries(
    own.map(([path, text]) => [path.replace(/^.*\//, ''), text]),
  );
  return { ...(JSON.parse(scene) as Scene), files };
}
