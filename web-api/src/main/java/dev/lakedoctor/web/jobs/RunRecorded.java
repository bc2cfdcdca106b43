package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.report.Report;
import java.util.UUID;

/** A run was stored under its job, in place of any earlier reading of it. The job is locked until the transaction ends. */
public record RunRecorded(UUID job, String application, Report report) {}
