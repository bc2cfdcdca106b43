import { Textarea, TextInput } from '@mantine/core';
import type { WatchedTable } from './Health';

export function ScheduleField({ value }: { value?: string }) {
  return (
    <TextInput
      name="schedule"
      label="Schedule"
      description="Enter an interval such as 30m or 6h, a cron expression in UTC, or “manual”."
      placeholder="1h"
      defaultValue={value}
      flex="1 1 auto"
    />
  );
}

/** The form fields for adding or editing a watched table. */
export function TableFields({ table }: { table?: WatchedTable }) {
  return (
    <>
      <TextInput name="name" label="Name" placeholder="The name of its folder" defaultValue={table?.name} />
      <ScheduleField value={table?.schedule} />
      <Textarea
        name="writerProperties"
        label="Writer settings"
        description="The checks use your retention and table service settings instead of the defaults."
        placeholder="hoodie.cleaner.commits.retained=24"
        defaultValue={settingsText(table)}
        rows={3}
        resize="vertical"
        spellCheck={false}
      />
    </>
  );
}

const settingsText = (table?: WatchedTable) =>
  Object.entries(table?.writerProperties ?? {})
    .map(([key, value]) => `${key}=${value}`)
    .join('\n');

/**
 * The fields that differ from the table as the form showed it. The others are left out, since someone else may have
 * changed them meanwhile, and secrets are shown masked.
 */
export function tableRequest(field: (name: string) => string | undefined, shown?: WatchedTable) {
  const changed = (name: string, before = '') => {
    const value = field(name)?.replaceAll('\r', '') ?? '';
    return value === before.trim() ? undefined : value;
  };
  return {
    name: changed('name', shown?.name),
    schedule: changed('schedule', shown?.schedule),
    writerProperties: changed('writerProperties', settingsText(shown)),
  };
}
