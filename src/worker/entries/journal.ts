// Not a worker of its own: a worker loads this script if its stage is resumable.
import { journalling } from '../journal/journalling.ts';

Object.assign(globalThis, { stagecueJournal: journalling });
