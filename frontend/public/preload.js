/* global document, location */
// Asks for what the page will need while its code still loads: the session, and a report, which can be megabytes.
const analysis = /^\/analyses\/[\da-f-]{36}/.exec(location.pathname)?.[0];
for (const path of analysis ? [analysis, '/session'] : ['/session']) {
  const link = document.createElement('link');
  document.head.append(Object.assign(link, { rel: 'preload', as: 'fetch', crossOrigin: '', href: `/api/v1${path}` }));
}
