package dev.lakedoctor.web.dashboard;

import java.util.List;

/** What a client needs to know before it offers evidence. */
record ServiceInfo(
        List<String> storageRoots,
        long uploadLimitBytes,
        int uploadLimitFiles,
        boolean historyServer,
        List<String> tableFormats,
        List<String> tableCatalogs) {}
