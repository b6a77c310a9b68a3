// The header's ways of handing a project on.
import { type ReactNode, useState } from 'react';
import { embedSnippets, exportPage, exportProject, pageName, shareLink } from '../model/exports.ts';
import { notify } from '../model/store.ts';
import { Dialog } from './controls/dialog.tsx';

function Copyable({ label, text, children }: { label: string; text: string; children?: ReactNode }): ReactNode {
  const [outcome, setOutcome] = useState('');
  const copy = (): void =>
    void navigator.clipboard.writeText(text).then(
      () => setOutcome('Copied.'),
      () => setOutcome('The browser refused. Select the text, and copy it.'),
    );
  return (
    <>
      <textarea readOnly aria-label={label} value={text} onFocus={({ target }) => target.select()} />
      <div className="bar">
        <button className="primary" aria-label={`Copy the ${label.toLowerCase()}`} onClick={copy}>
          Copy
        </button>
        {children}
        <span className="faint" role="status">
          {outcome}
        </span>
      </div>
    </>
  );
}

function Embedding({ frame, player }: { frame: string; player: string }): ReactNode {
  return (
    <>
      <h3>In a frame</h3>
      <p>
        This works on any site, and from the disk. It needs the file <code>{pageName()}</code> in the same folder as
        your page.
      </p>
      <Copyable label="Frame snippet" text={frame}>
        <button onClick={() => void exportPage().catch(notify)}>{`Save ${pageName()}`}</button>
      </Copyable>
      <h3>As a player in your page</h3>
      <p>
        This holds the scene, and your page can style and script it. It needs a copy of the package's <code>dist</code>{' '}
        folder at <code>stagecue/dist</code> beside your page, and the page must come from a web server.
      </p>
      <Copyable label="Embed snippet" text={player} />
    </>
  );
}

export function Sharing(): ReactNode {
  const [shown, setShown] = useState<[title: string, body: ReactNode]>();
  const share = async (): Promise<void> =>
    setShown([
      'Share',
      <>
        <p>The link holds the whole project. Whoever opens it gets a copy of their own.</p>
        <Copyable label="Share link" text={await shareLink()} />
      </>,
    ]);
  const embed = async (): Promise<void> => setShown(['Embed', <Embedding {...await embedSnippets()} />]);
  return (
    <>
      <button title="One JSON file with the whole project" onClick={() => void exportProject()}>
        Export
      </button>
      <button title="One HTML file that plays anywhere" onClick={() => void exportPage().catch(notify)}>
        Export as a page
      </button>
      <button onClick={() => void share().catch(notify)}>Share</button>
      <button onClick={() => void embed().catch(notify)}>Embed</button>
      {shown && (
        <Dialog title={shown[0]} onClose={() => setShown(undefined)}>
          {shown[1]}
        </Dialog>
      )}
    </>
  );
}
