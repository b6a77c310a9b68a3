// Changes to the selected actor's scripts, and to the text of files.
import { writeText } from '../document/file-edits.ts';
import { scriptsOf } from '../document/project.ts';
import { edit, editSelected, get, selectedIndex, set } from './store.ts';

export const placeOf = (file: string): number =>
  scriptsOf(get().scene, selectedIndex()).findIndex(({ name }) => name === file);

export function detach(file: string): void {
  const at = placeOf(file);
  editSelected(({ actors }, index) => (actors![index].script = [actors![index].script ?? []].flat().toSpliced(at, 1)));
}

export const write = (file: string, source: string): void =>
  edit(({ scene }) => writeText(scene, selectedIndex(), file, source), `type ${file} ${get().selected}`);

/** Has the selected actor run one of the project's files too. */
export function attach(path: string): void {
  editSelected(({ actors }, index) => {
    const { script } = actors![index];
    actors![index].script = [script ?? []].flat().length ? [...[script!].flat(), path] : path;
  });
  set({ tab: path });
}
