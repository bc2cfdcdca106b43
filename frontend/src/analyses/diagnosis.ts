import { useOutletContext } from 'react-router';
import type { Analysis, Report } from '../api/client';

export interface Diagnosis {
  analysis: Analysis;
  report: Report;
  /** Undefined for someone who may only read. */
  addEvidence: (() => void) | undefined;
}

/** The finished analysis that a page within its frame shows. */
export const useDiagnosis = () => useOutletContext<Diagnosis>();
