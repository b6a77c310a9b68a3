/** A stretch of one line of a file, or of a script that is written in the scene. */
export interface Mention {
  readonly file: string;
  /** The index of the actor that holds the script, if it is written in place. Otherwise -1. */
  readonly actor: number;
  readonly line: number;
  readonly lineText: string;
  /** Offsets in the whole text. */
  readonly from: number;
  readonly to: number;
  /** Whether it surely means the thing that was looked for, and does not just spell its name. */
  readonly isSure: boolean;
}
