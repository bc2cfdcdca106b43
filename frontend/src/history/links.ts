/** The history of the table at a path, or only the commits that the run of an analysis made. */
export const historyLink = (path: string, analysis?: string) =>
  `/history?${new URLSearchParams({ path, ...(analysis && { analysis }) }).toString()}`;
