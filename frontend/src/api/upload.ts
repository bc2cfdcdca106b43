import type { Analysis } from './client';
import { Problem } from './problem';

/** A file with its path below the folder that was dropped. */
export interface Upload {
  path: string;
  file: File;
}

/** A list is sent with commas between its items. */
type Fields = Record<string, string | string[] | number | boolean | undefined>;

interface UploadOptions {
  onProgress: (share: number) => void;
  signal: AbortSignal;
}

/** Posts files with their paths and modification times. It uses XMLHttpRequest, since fetch reports no progress. */
export function upload(url: string, uploads: Upload[], fields: Fields, options: UploadOptions) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) form.append(name, String(value));
  form.append('modified', uploads.map(({ file }) => file.lastModified).join(','));
  for (const { path, file } of uploads) form.append('file', file, path);

  return new Promise<Analysis>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', url);
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded, total }) => options.onProgress(total > 0 ? loaded / total : 0);
    request.onload = () => {
      if (request.status < 300) resolve(request.response as Analysis);
      else reject(Problem.from(request.status, request.response));
    };
    request.onerror = () =>
      reject(new Problem(0, 'The upload failed. Check that the service is running and that no file has changed.'));
    request.onabort = () => reject(new Problem(0, 'You cancelled the upload.'));
    options.signal.onabort = () => request.abort();
    request.send(form);
  });
}
