import { checkField, checkParameterSpec } from '../../shared/model-spec.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import type { JsonDocument } from './files/json-document.ts';
import type { Scene } from './format/scene-format.ts';

/** Checks what the schema cannot, such as that a value is in its range. */
export function checkModel(document: JsonDocument, { fields = {}, parameters = {} }: Scene): void {
  const at = (path: string[], check: (owner: string) => void): void => {
    try {
      check('');
    } catch (error) {
      // The document names the place, so the check is given no owner to name.
      throw error instanceof Mistake ? document.error(path, error.message.replace(/^: /, '')) : error;
    }
  };
  let cells = 0;
  for (const [name, field] of Object.entries(fields)) {
    at(['fields', name], (owner) => checkField(owner, field, cells));
    cells += field.columns * field.rows;
  }
  for (const [name, parameter] of Object.entries(parameters))
    at(['parameters', name], (owner) => checkParameterSpec(owner, parameter));
}
