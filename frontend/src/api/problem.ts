/** A request that failed, in words for the user. Status 0 is no answer at all. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    message: string,
    /** Where to sign in through the organisation's provider, if the service has one. */
    readonly singleSignOn?: string,
  ) {
    super(message);
  }

  static unreachable() {
    return new Problem(0, 'The service did not answer. Check that it is running, then try again.');
  }

  /** From RFC 9457 problem details, or from whatever a proxy on the way answered. */
  static from(status: number, body: unknown) {
    const { detail, oidcLoginUrl } = (body ?? {}) as { detail?: string; oidcLoginUrl?: string };
    return new Problem(
      status,
      detail ?? `The service answered with status ${status}. Its log may say why.`,
      oidcLoginUrl,
    );
  }
}

export const hasStatus = (error: unknown, status: number): error is Problem =>
  error instanceof Problem && error.status === status;
