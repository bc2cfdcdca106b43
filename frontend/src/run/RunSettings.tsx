import type { Run } from '../api/client';
import { SettingValue } from '../design/Code';
import { DataTable, type Column } from '../design/DataTable';
import { Muted, Panel } from '../design/layout';

const SETTINGS: Column<Run['settings'][number]>[] = [
  { header: 'Setting', kind: 'text', width: '32%', cell: ({ key }) => <code>{key}</code> },
  { header: 'Value', kind: 'text', cell: ({ value }) => <SettingValue value={value} /> },
  {
    header: 'Default',
    kind: 'text',
    cell: ({ defaultValue }) => <SettingValue value={defaultValue} none="None known" />,
  },
];

export function RunSettings({ run }: { run: Run }) {
  const rows = run.settings.toSorted((a, b) => Number(a.defaultValue == null) - Number(b.defaultValue == null));
  return (
    <Panel id="settings" title="Settings that differ from the defaults">
      {rows.length > 0 ? (
        <DataTable label="Settings" columns={SETTINGS} rows={rows} pageSize={10} />
      ) : (
        <Muted>The log shows none. Add the writer&apos;s settings to have them checked.</Muted>
      )}
    </Panel>
  );
}
