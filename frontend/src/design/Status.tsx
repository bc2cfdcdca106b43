import {
  AlertFillIcon,
  CheckCircleFillIcon,
  CheckIcon,
  ClockIcon,
  InfoIcon,
  QuestionIcon,
  SkipIcon,
  XCircleFillIcon,
} from '@primer/octicons-react';
import type { ReactNode } from 'react';
import { humanise } from './format';

const STYLES = {
  failed: ['critical', XCircleFillIcon],
  critical: ['critical', XCircleFillIcon],
  degraded: ['warning', AlertFillIcon],
  warning: ['warning', AlertFillIcon],
  healthy: ['good', CheckCircleFillIcon],
  info: ['accent', InfoIcon],
  // A judgement, where green would claim proof.
  suitable: ['neutral', CheckIcon],
  inconclusive: ['neutral', QuestionIcon],
  waiting: ['neutral', ClockIcon],
  skipped: ['neutral', SkipIcon],
} as const;

export type Level = keyof typeof STYLES;
type Tone = (typeof STYLES)[Level][0];

export const toneOf = (level: Level): Tone => STYLES[level][0];

/** A verdict or severity as an icon and a word, so that it does not depend on colour alone. */
export function Status({ level, children }: { level: Level; children?: ReactNode }) {
  const [tone, Icon] = STYLES[level];
  return (
    <span className="status" data-tone={tone}>
      <Icon size={14} />
      {children ?? humanise(level)}
    </span>
  );
}

export function Tag({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className="status tag" data-tone={tone}>
      {children}
    </span>
  );
}

interface NoticeProps {
  level: Level;
  /** Replaces the level's name. */
  label?: string;
  role?: 'alert' | 'status';
  action?: ReactNode;
  children: ReactNode;
}

/** A message in the colour of its level. */
export function Notice({ level, label, role, action, children }: NoticeProps) {
  return (
    <div className="notice" data-tone={toneOf(level)} role={role}>
      <Status level={level}>{label}</Status>
      <span>{children}</span>
      {action}
    </div>
  );
}
