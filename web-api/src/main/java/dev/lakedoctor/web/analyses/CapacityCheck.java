package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.api.LimitSettings;
import dev.lakedoctor.web.api.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Refuses a request that the service has no room for, before its body is read. Those that can last, by uploading,
 * waiting or reading storage, never get all of the web server's threads, so health and the dashboard still answer.
 */
@Component
final class CapacityCheck extends OncePerRequestFilter {
    /** JSON takes several times its size in memory while it is read. */
    private static final long JSON_AT_ONCE = Runtime.getRuntime().maxMemory() / 12;

    private final LimitSettings limits;
    private final ObjectProvider<Submissions> submissions;
    private final Spool spool;
    private final AtomicInteger open = new AtomicInteger();
    private final AtomicLong jsonBytes = new AtomicLong();

    /** Filters are made as the web server starts, which must not wait for the database or report its failures. */
    CapacityCheck(LimitSettings limits, ObjectProvider<Submissions> submissions, Spool spool) {
        this.limits = limits;
        this.submissions = submissions;
        this.spool = spool;
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !HttpMethod.POST.matches(request.getMethod())
                && !request.getServletPath().startsWith("/api/v1/small-files")
                && !request.getServletPath().startsWith("/api/v1/history");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        long declared = Math.max(0, request.getContentLengthLong());
        String type = String.valueOf(request.getContentType());
        if (StringUtils.startsWithIgnoreCase(type, "multipart/")) {
            admitUpload(declared);
        }
        long json = type.contains("json") ? declared : 0;
        if (json > limits.jsonSize().toBytes()) {
            throw limits.jsonTooLarge();
        }
        int requests = open.incrementAndGet();
        long otherJson = jsonBytes.getAndAdd(json);
        try {
            if (requests > limits.openRequests()) {
                throw Problem.BUSY.because("Past the limit of " + Words.count(limits.openRequests(), "request")
                        + " that upload or wait at one time (lakedoctor.limits.open-requests). Try again shortly.");
            }
            if (json > 0 && otherJson > 0 && otherJson + json > JSON_AT_ONCE) {
                throw Problem.BUSY.because(
                        "Past the limit of " + Words.bytes(JSON_AT_ONCE)
                                + " of JSON at one time, a twelfth of the heap. Try again shortly, or upload the text as a file.");
            }
            chain.doFilter(request, response);
        } finally {
            open.decrementAndGet();
            jsonBytes.addAndGet(-json);
        }
    }

    private void admitUpload(long declared) {
        if (declared > limits.uploadSize().toBytes()) {
            throw limits.uploadTooLarge();
        }
        if (spool.freeBytes() - declared < limits.spareDisk().toBytes()) {
            throw Problem.DISK_FULL.because("This upload would leave less than "
                    + Words.bytes(limits.spareDisk().toBytes())
                    + " free on the disk of the service's spool folder (lakedoctor.limits.spare-disk).");
        }
        submissions.getObject().refuseIfBusy();
    }
}
