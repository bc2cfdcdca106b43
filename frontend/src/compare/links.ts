/** The value of `before` that stands for an earlier run of the usual duration. */
export const USUAL = 'usual';

export const comparisonWithUsual = (analysis: string) => `/compare?before=${USUAL}&after=${analysis}`;
