import type { Language } from '../../shared/actor-spec.ts';

/** The event that a check sends to itself, for the trial to overhear. No other script can give a command in its name. */
export const VERDICT = 'stagecue:verdict';

/** Runs before a check, in its globals. */
export const checkGlobals: Record<Language, string> = {
  lua: `
    learner, world = self.props.learner, self.props.world
    local send = send
    local function tell(passed, message) send(self, "${VERDICT}", { passed = passed, message = message ~= nil and tostring(message) or "" }) end
    function pass(message) tell(true, message) end
    function fail(message) tell(false, message) end`,
  js: `
    const tell = (passed, message) => send(self, '${VERDICT}', { passed, message: String(message ?? '') });
    Object.assign(globalThis, {
      learner: self.props.learner,
      world: self.props.world,
      pass: (message) => tell(true, message),
      fail: (message) => tell(false, message),
    });`,
};
