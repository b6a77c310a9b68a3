/** Animation, sound, and what the screen shows besides actors. */
// prettier-ignore
export const looksRows = {
  animate: { kind: 'instant', capability: 'animations', params: { name: 'string?' },
    doc: "Loops an animation of the actor's sheet. Without a name, goes back to walking and idling by itself." },
  animateOnce: { kind: 'wait', capability: 'animations', params: { name: 'string' },
    doc: "Plays an animation of the actor's sheet once, and waits for its end." },
  playSound: { kind: 'instant', capability: 'sounds', allowedAfterRemoval: true, params: { name: 'string', volume: 'fraction?' },
    doc: 'Starts one of the scene\'s sounds, or a built-in effect such as "coin". The volume is from 0 to 1.' },
  playNote: { kind: 'wait', capability: 'sounds', params: { note: 'text', seconds: 'amount' },
    doc: 'Plays a note, such as "C4", "F#5" or the MIDI number 60, and waits for its end.' },
  showValue: { kind: 'instant', capability: 'screen', allowedAfterRemoval: true, params: { label: 'text', value: 'any' },
    doc: 'Keeps a number or text on screen beside a label. Without a value, takes it away.' },
  cameraFollow: { kind: 'instant', capability: 'screen', params: { actor: 'actor?', zoom: 'positive?' },
    doc: 'Keeps the camera on an actor, or on this one. The zoom is in pixels for each unit.' },
  cameraRelease: { kind: 'instant', capability: 'screen', allowedAfterRemoval: true,
    doc: 'Gives the camera back its usual view.' },
} as const;
