import { useEffect } from 'react';
import { useLocation } from 'react-router';

/** Scrolls to the part that the URL's fragment names. The browser cannot, since the part comes after the page loads. */
export function useAnchor() {
  const { hash } = useLocation();
  useEffect(() => {
    const frame = requestAnimationFrame(() => hash && document.getElementById(hash.slice(1))?.scrollIntoView());
    return () => cancelAnimationFrame(frame);
  }, [hash]);
}
