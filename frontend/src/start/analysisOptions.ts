import { textOf } from '../design/forms';

/** The field for a job's exit status. The service checks its range. */
export const EXIT_STATUS = {
  name: 'exitStatus',
  label: "The job's exit status",
  inputMode: 'numeric',
  pattern: '\\s*-?\\d{1,9}\\s*',
  title: 'A whole number from 0 to 255',
} as const;

/** The options of an analysis that are filled in on a form. */
export function optionsOf(form: FormData) {
  const field = (name: string) => textOf(form, name).trim() || undefined;
  const status = field('exitStatus');
  return {
    name: field('name'),
    app: field('app'),
    asOf: field('asOf'),
    since: field('since'),
    until: field('until'),
    timezone: field('timezone'),
    exitStatus: status === undefined ? undefined : Number(status),
    verifyFiles: form.has('verifyFiles'),
    verifyKeys: form.has('verifyKeys'),
    keyColumns: field('keyColumns')?.split(','),
  };
}
