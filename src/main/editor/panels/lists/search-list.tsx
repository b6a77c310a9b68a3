import { type ReactNode, useMemo } from 'react';
import { findMentions, literally, type Mention } from '../../document/mentions.ts';
import { useEditor } from '../../model/store.ts';
import { arrange, useWorkspace } from '../../model/workspace.ts';
import { MentionLink } from '../controls/mention-link.tsx';

const MOST_LINES = 200;

/** Finds a text in every file, in any letter case. */
export function SearchList(): ReactNode {
  const [scene, sought] = [useEditor((state) => state.scene), useWorkspace((state) => state.sought)];
  const lines = useMemo(() => {
    const found = new Map<string, Mention>();
    for (const mention of sought ? findMentions(scene, new RegExp(literally(sought), 'gi')) : [])
      if (found.set(`${mention.actor} ${mention.file} ${mention.line}`, mention).size > MOST_LINES) break;
    return [...found];
  }, [scene, sought]);
  const count =
    lines.length > MOST_LINES
      ? `The first ${MOST_LINES} lines`
      : lines.length === 1
        ? '1 line'
        : `${lines.length || 'No'} lines`;
  return (
    <section className="page" aria-label="Search">
      <div className="bar">
        <input
          id="search-files"
          className="grow"
          type="search"
          autoFocus
          aria-label="Search all files"
          placeholder="Search all files"
          value={sought}
          onChange={({ target }) => arrange({ sought: target.value })}
        />
        <span className="faint" role="status">
          {sought && count}
        </span>
      </div>
      <div className="list">
        {lines.slice(0, MOST_LINES).map(([key, mention]) => (
          <MentionLink key={key} mention={mention} />
        ))}
      </div>
    </section>
  );
}
