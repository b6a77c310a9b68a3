/** Typed answers and the pointer. */
// prettier-ignore
export const inputRows = {
  askText: { kind: 'wait', capability: 'questions', params: { question: 'text' }, returns: 'string',
    doc: 'Shows a question, and returns the text that is typed.' },
  askNumber: { kind: 'wait', capability: 'questions', params: { question: 'text' }, returns: 'number',
    doc: 'Shows a question, and asks it again until a number is typed. Returns the number.' },
  getPointer: { kind: 'read', returns: 'pointer',
    doc: 'Where the mouse or finger last was, and whether it is pressed, as { x, y, down }.' },

  /** Tells the stage of a handler whose event is nearly a built-in one. */
  $nearMiss: { kind: 'instant', capability: 'nearMisses', allowedAfterRemoval: true, params: { event: 'string', meant: 'string' } },
} as const;
