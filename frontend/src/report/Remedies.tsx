import { SegmentedControl, Stack, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import type { Finding } from '../api/client';
import { Code } from '../design/Code';
import { Prose } from '../design/Prose';
import { Tag } from '../design/Status';
import { remedyCode, SYNTAXES } from './remedyCode';

export function Remedies({ remedies }: { remedies: Finding['remedies'] }) {
  return (
    <ol className="steps">
      {remedies.map(({ text, risk, precondition, config, command }, index) => (
        <li key={index}>
          <Stack gap={6}>
            <Prose>{text}</Prose>
            {(risk === 'disruptive' || precondition) && (
              <Text size="sm" c={risk === 'disruptive' ? undefined : 'dimmed'} className="prose">
                {risk === 'disruptive' && <Tag tone="warning">Disruptive</Tag>}{' '}
                {precondition && (
                  <>
                    <b>Check first:</b> {precondition}
                  </>
                )}
              </Text>
            )}
            <Settings config={config} />
            {command && <Code copy="the command">{command}</Code>}
          </Stack>
        </li>
      ))}
    </ol>
  );
}

/** Settings to copy. The choice of syntax holds for every remedy, and is remembered. */
export function Settings({ config }: { config: Record<string, string> }) {
  const [chosen, choose] = useLocalStorage({ key: 'remedy-syntax', getInitialValueInEffect: false });
  const syntax = SYNTAXES.find((known) => known === chosen) ?? SYNTAXES[0];
  return (
    Object.keys(config).length > 0 && (
      <div className="settings">
        <SegmentedControl
          size="xs"
          withItemsBorders={false}
          aria-label="Syntax"
          data={[...SYNTAXES]}
          value={syntax}
          onChange={choose}
        />
        <Code copy="the settings">{remedyCode(config, syntax)}</Code>
      </div>
    )
  );
}
