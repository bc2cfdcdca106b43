import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import { useService } from '../api/client';

/** The names of the table catalogs in the service's configuration. */
export const useTableCatalogs = () => useService().data?.tableCatalogs ?? [];

/** Chooses a catalog, and is not shown if there is none. With `orPath`, its first choice is a path instead. */
export function CatalogField({ orPath, ...rest }: NativeSelectProps & { orPath?: boolean }) {
  const names = useTableCatalogs();
  if (names.length === 0) return null;
  const choices = orPath ? [{ value: '', label: 'None, by path' }, ...names] : names;
  return <NativeSelect name="catalog" label="Catalog" data={choices} {...rest} />;
}
