import type { SyntheticEvent } from 'react';

export function textOf(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value : '';
}

/** A submit handler that is given the form's trimmed fields, with an empty one as undefined. */
export function submitted(handle: (field: (name: string) => string | undefined) => void) {
  return (event: SyntheticEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    handle((name) => textOf(form, name).trim() || undefined);
  };
}

export const daysFromNow = (days: string | number) => new Date(Date.now() + Number(days) * 86_400_000).toISOString();
