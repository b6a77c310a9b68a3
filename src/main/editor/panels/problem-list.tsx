import type { ReactNode } from 'react';
import { codeTexts } from '../document/code-texts.ts';
import { MOST_CHECKED } from '../model/checks.ts';
import { namesOf, type Problem } from '../model/problems.ts';
import { showLine } from '../model/running.ts';
import { get, select, set } from '../model/store.ts';
import { arrange } from '../model/workspace.ts';

const MOST_ROWS = 200;

function show({ text, line, file, actor }: Problem): void {
  if (text) return showLine(text, line!, actor);
  if (actor !== undefined) select(actor);
  if (file && actor !== undefined) set({ tab: file });
  else arrange(file ? { list: 'Files' } : { page: actor === undefined ? 'Scene' : 'Actor' });
}

export function ProblemList({ problems }: { problems: readonly Problem[] }): ReactNode {
  const count = codeTexts(get()).all.size;
  return (
    <section className="problems" aria-label="Problems" tabIndex={0}>
      {!problems.length && <p className="empty">No problems have been found.</p>}
      {problems.slice(0, MOST_ROWS).map((problem, i) => {
        const { kind, message, text, file = text?.file, line, incident, isEdited } = problem;
        const who = incident && namesOf(incident.actors.keys());
        return (
          <button key={i} className={isEdited ? 'edited' : kind} onClick={() => show(problem)}>
            <span className="kind">{kind === 'fault' ? 'Error' : 'Warning'}</span>{' '}
            <span className="grow">
              {who && <span className="faint">{who}: </span>}
              {message}
              {isEdited && ' (The line has been edited since.)'}
            </span>{' '}
            <span className="place">{file ? `${file}${line ? `:${line}` : ''}` : 'scene'}</span>
          </button>
        );
      })}
      {problems.length > MOST_ROWS && <p className="empty">{`There are ${problems.length - MOST_ROWS} more.`}</p>}
      {count > MOST_CHECKED && (
        <p className="empty">{`${MOST_CHECKED} of the ${count} scripts are checked, and any other when its actor is selected.`}</p>
      )}
    </section>
  );
}
