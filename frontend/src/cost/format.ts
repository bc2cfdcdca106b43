import type { Finding, Schemas } from '../api/client';
import { bytes, number } from '../design/format';

/** Two significant digits, however small the value is. */
export const figure = (value: number) =>
  Math.abs(value) >= 1 ? number(value) : value.toLocaleString('en-US', { maximumSignificantDigits: 2 });

/** Nothing where there is no rate. */
export function price(value: number | null | undefined, currency: string | null | undefined) {
  if (value == null || !currency) return undefined;
  const size = Math.abs(value);
  return `${size >= 0.1 && size < 100 ? value.toFixed(2) : figure(value)} ${currency}`;
}

/** The amounts that are not zero. */
export function amounts(coreHours?: number | null, memoryGibHours?: number | null, storedBytes = 0): string[] {
  return [
    coreHours ? `${figure(coreHours)} core-hours` : '',
    memoryGibHours ? `${figure(memoryGibHours)} GiB-hours` : '',
    storedBytes ? `${bytes(storedBytes)} stored` : '',
  ].filter(Boolean);
}

/** A finding's waste in one run, or on storage. */
export function wasteText({ waste }: Finding) {
  if (!waste) return undefined;
  const monthly = price(waste.monthlyStoragePrice, waste.currency);
  const prices = [price(waste.price, waste.currency), monthly && `${monthly} a month`].filter(Boolean);
  return (
    amounts(waste.coreHours, waste.memoryGibHours, waste.storedBytes).join(', ') +
    (prices.length > 0 ? ` (${prices.join(', and ')})` : '') +
    (waste.countedIn ? `, counted under ${waste.countedIn.split('@')[0] ?? ''}` : '')
  );
}

/** The parts of a row's waste in a month, its price first. There are none while the job's pace is not known. */
export function monthlyParts(row: Schemas['WasteRow']): string[] {
  const parts = amounts(row.monthlyCoreHours, row.monthlyMemoryGibHours, row.storedBytes);
  if (parts.length === 0) return row.monthlyCoreHours === 0 ? ['None'] : [];
  return [price(row.monthlyPrice, row.currency) ?? '', ...parts].filter(Boolean);
}

/** The parts of a row's waste in its period, its price first. */
export function periodParts(row: Schemas['WasteRow']): string[] {
  const parts = amounts(row.coreHours, row.memoryGibHours);
  return parts.length > 0 ? [price(row.price, row.currency) ?? '', ...parts].filter(Boolean) : [];
}
