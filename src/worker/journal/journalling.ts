import { JournalGate } from './journal-gate.ts';
import { JournalScheduler } from './journal-scheduler.ts';

/** What entries/journal.ts adds to the worker's globals, as `stagecueJournal`. */
export const journalling = { JournalGate, JournalScheduler };
