import { useSearchParams } from 'react-router';

/** Past the end of any list, and still a number that the service takes. */
const LAST_PAGE = 1_000_000;

export type Changes = Record<string, string | number | null | undefined>;

/** A view's filters and selection, kept in its URL so that a link reopens it as it is. */
export function useParameters() {
  const [parameters, setParameters] = useSearchParams();
  const changed = (changes: Changes) => {
    const next = new URLSearchParams(parameters);
    for (const [name, value] of Object.entries(changes)) {
      if (value == null || value === '') next.delete(name);
      else next.set(name, String(value));
    }
    return next;
  };
  return {
    get: (name: string) => parameters.get(name) ?? undefined,
    /** The value, if it is one of the choices. */
    choice: <T extends string>(name: string, choices: readonly T[]) =>
      choices.find((choice) => choice === parameters.get(name)),
    isEmpty: parameters.size === 0,
    page: Math.min(LAST_PAGE, Math.max(0, Math.trunc(Number(parameters.get('page'))) || 0)),
    href: (changes: Changes) => `?${changed(changes).toString()}`,
    set: (changes: Changes) => setParameters(changed(changes), { replace: true, preventScrollReset: true }),
  };
}
