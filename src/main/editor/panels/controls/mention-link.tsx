import type { ReactNode } from 'react';
import type { Mention } from '../../document/mentions.ts';
import { showPlace } from '../../model/reports.ts';

export function MentionLink({ mention }: { mention: Mention }): ReactNode {
  return (
    <button className="mention" title={mention.excerpt} onClick={() => showPlace(mention)}>
      <span className="place">{`${mention.file}:${mention.line}`}</span> <code>{mention.excerpt}</code>
    </button>
  );
}
