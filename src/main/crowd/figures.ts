/** `stats()` has new figures this often, so the stress page and `stagecue bench` sample it at this pace. */
export const SAMPLE_MS = 500;

export const whole = (value: number): string => Math.round(value).toLocaleString('en');
export const share = (value: number): string => `${(value * 100).toFixed(1)}%`;
