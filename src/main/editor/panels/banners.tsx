import type { ReactNode } from 'react';
import { resolveConflict } from '../model/history.ts';
import { sync } from '../model/saving.ts';
import { set, useEditor } from '../model/store.ts';
import { useWorkspace } from '../model/workspace.ts';
import { FolderKeeper } from '../storage/folder-keeper.ts';
import type { Conflict } from '../storage/merger.ts';
import { ReportView } from './report-view.tsx';

const MOST_LISTED = 50;

function side(text: string | undefined): ReactNode {
  if (text?.startsWith('data:image/')) return <img src={text} alt="A picture" height={48} />;
  if (text?.startsWith('data:audio/')) return <audio src={text} controls />;
  return text === undefined ? <i>removed</i> : <pre>{text}</pre>;
}

function ConflictView({ conflict }: { conflict: Conflict }): ReactNode {
  const { title, keeper } = useEditor();
  const { file, clashes } = conflict;
  const [name, where, whose] =
    keeper instanceof FolderKeeper
      ? [file ?? title, 'on disk', "the disk's"]
      : [file ?? 'The scene', 'in another tab', "the other tab's"];
  return (
    <section className="conflict" aria-label={`Conflict in ${name}`}>
      <span className="fault">{`${name} has changed ${where}, and here too. Neither has been overwritten.`}</span>
      <div className="sides" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th>Place</th>
              <th>Here</th>
              <th>{where[0].toUpperCase() + where.slice(1)}</th>
            </tr>
          </thead>
          <tbody>
            {clashes.slice(0, MOST_LISTED).map(({ place, present, incoming }, i) => (
              <tr key={i}>
                <td>{place || 'the file'}</td>
                <td>{side(present)}</td>
                <td>{side(incoming)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {clashes.length > MOST_LISTED && `There are ${clashes.length - MOST_LISTED} more.`}
      </div>
      <div className="bar">
        <span className="grow">Edits in other places are kept from both sides.</span>
        <button onClick={() => resolveConflict(conflict, 'mine')}>Keep mine</button>
        <button onClick={() => resolveConflict(conflict, 'theirs')}>{`Take ${whose}`}</button>
      </div>
    </section>
  );
}

export function Banners(): ReactNode {
  const { problem, notice, conflicts, troubles, missing } = useEditor();
  const report = useWorkspace((state) => state.report);
  return (
    <div className="banners" role="alert">
      {troubles.map(({ message, remedy }) => (
        <p key={message} className="fault">
          <span className="grow">{message}</span>
          {remedy && <button onClick={() => (remedy.act(), void sync())}>{remedy.label}</button>}
        </p>
      ))}
      {missing.length > 0 && (
        <p className="fault">{`Missing from the scene's folder: ${missing.slice(0, MOST_LISTED).join(', ')}`}</p>
      )}
      {problem && <p className="fault">{problem}</p>}
      {conflicts.map((conflict) => (
        <ConflictView key={conflict.file ?? ''} conflict={conflict} />
      ))}
      {report && <ReportView key={report.text} report={report} />}
      {notice && (
        <p>
          <span className="grow">{notice}</span>
          <button onClick={() => set({ notice: '' })}>Dismiss</button>
        </p>
      )}
    </div>
  );
}
