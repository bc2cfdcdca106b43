import { Text, type TextProps } from '@mantine/core';
import { withoutHints } from './hints';

/** A quoted error, or a setting with its value if it has one. */
const LITERAL = /(“[^“”]+”|(?<![\w./-])(?:spark|hoodie|delta|dfs|fs)\.[\w.-]*\w(?:=[^\s,;)]*[^\s,;).])?)/;

/** Text from a report, with its settings and quoted errors formatted as code. */
export function Prose({ children, ...props }: TextProps & { children: string }) {
  return (
    <Text className="prose" {...props}>
      {children
        .split(LITERAL)
        .map((part, index) =>
          index % 2 === 1 ? <code key={index}>{part.replace(/^“|”$/g, '')}</code> : withoutHints(part),
        )}
    </Text>
  );
}
