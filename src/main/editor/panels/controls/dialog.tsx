import { type ReactNode, useEffect, useRef } from 'react';

/** A modal dialog, which is open for as long as it is rendered. */
export function Dialog({
  title,
  className,
  onClose,
  children,
}: {
  title: string;
  className?: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} className={className} aria-label={title} onClose={onClose}>
      <form method="dialog" className="bar">
        <h2 className="grow">{title}</h2>
        <button>Close</button>
      </form>
      {children}
    </dialog>
  );
}
