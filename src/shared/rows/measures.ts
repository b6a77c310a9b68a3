/** The rows of the command table that compare an actor's place with another's. */
// prettier-ignore
export const measureRows = {
  distanceTo: { kind: 'read', params: { target: 'target' }, returns: 'number',
    doc: "The distance between centres to an actor, an actor's name, or a point with x and y." },
  headingTo: { kind: 'read', params: { target: 'target' }, returns: 'number',
    doc: "The heading that points at an actor, an actor's name, or a point with x and y." },
  isTouching: { kind: 'read', params: { other: 'actorOrTag' }, returns: 'boolean',
    doc: 'Whether it touches an actor, or any with this tag or name. Hidden actors touch nothing.' },
} as const;
