/** The rows of the command table that draw. */
// prettier-ignore
export const penRows = {
  penDown: { kind: 'instant', capability: 'pen', swift: true,
    doc: 'Starts to draw a line wherever the actor goes.' },
  penUp: { kind: 'instant', capability: 'pen', swift: true,
    doc: 'Stops drawing.' },
  penColor: { kind: 'instant', capability: 'pen', swift: true, params: { color: 'string' },
    doc: 'Sets the colour of the line, such as "red", "#ff8800" or "hsl(120, 80%, 40%)".' },
  penSize: { kind: 'instant', capability: 'pen', swift: true, params: { width: 'positive' },
    doc: 'Sets the width of the line, which starts as 2.' },
  beginFill: { kind: 'instant', capability: 'pen', swift: true, params: { color: 'string?' },
    doc: "Starts a shape that endFill will fill, in this colour or else the pen's." },
  endFill: { kind: 'instant', capability: 'pen', swift: true,
    doc: 'Fills the shape that the actor has gone round since beginFill.' },
  penStamp: { kind: 'instant', capability: 'pen', swift: true,
    doc: 'Leaves a picture of the actor on the drawing.' },
  clearDrawing: { kind: 'instant', capability: 'pen', swift: true,
    doc: 'Wipes out all that any actor has drawn.' },
} as const;
