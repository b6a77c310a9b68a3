import { builtInCommands, type Command, commandOf } from './commands.ts';

// A `swift` command that is given within `instantly` has two more forms. The script runs on from the
// first, and waits for the second, since a solid may stop it. A batch names them by numbers below 0.

/** A form's number in batches. */
export const atOnceCode = ({ index }: Command, waits: boolean): number => -1 - 2 * index - Number(waits);

const forms = new Map(
  builtInCommands
    .filter(({ swift }) => swift)
    .flatMap((command) =>
      [false, true].map((waits): [number, Command] => [
        atOnceCode(command, waits),
        commandOf({ ...command, waits, atOnce: true }),
      ]),
    ),
);

/** The command, or the form of one, that has this number in a batch. */
export const commandAt = (commands: readonly Command[], code: number): Command =>
  code < 0 ? forms.get(code)! : commands[code];
