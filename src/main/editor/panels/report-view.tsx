import { type ReactNode, useState } from 'react';
import { arrange, type Report } from '../model/workspace.ts';
import { MentionLink } from './controls/mention-link.tsx';

const MOST_LISTED = 100;

/** What the last edit also concerns. */
export function ReportView({ report }: { report: Report }): ReactNode {
  const { text, facts = [], mentions = [], offer } = report;
  const [flipped, setFlipped] = useState<readonly object[]>([]);
  const chosen = mentions.filter((mention) => !!mention.isDoubtful === flipped.includes(mention));
  const flip = (mention: object): void =>
    setFlipped(flipped.includes(mention) ? flipped.filter((each) => each !== mention) : [...flipped, mention]);
  const unlisted = [facts, mentions].reduce((sum, { length }) => sum + Math.max(0, length - MOST_LISTED), 0);
  return (
    <section className="report" aria-label="What this affects">
      {text}
      <ul tabIndex={0}>
        {facts.slice(0, MOST_LISTED).map((fact, i) => (
          <li key={i}>{fact}</li>
        ))}
        {mentions.slice(0, MOST_LISTED).map((mention, i) => (
          <li key={`at ${i}`}>
            {offer?.chooses && (
              <input
                type="checkbox"
                aria-label={`Change ${mention.file}:${mention.line}`}
                checked={chosen.includes(mention)}
                onChange={() => flip(mention)}
              />
            )}
            <MentionLink mention={mention} />
          </li>
        ))}
        {unlisted > 0 && <li>{`and ${unlisted} more`}</li>}
      </ul>
      <div className="bar">
        <span className="grow" />
        {offer && (
          <button className="primary" disabled={offer.chooses && !chosen.length} onClick={() => offer.act(chosen)}>
            {offer.label}
          </button>
        )}
        <button onClick={() => arrange({ report: undefined })}>Dismiss</button>
      </div>
    </section>
  );
}
