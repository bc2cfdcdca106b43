# Example alert rules. Every replica shows the whole fleet, so each rule takes the maximum over them.
groups:
  - name: lakedoctor
    rules:
      - alert: LakeTableCritical
        expr: max by (table, path) (lakedoctor_table_findings{severity="critical"}) > 0
        labels:
          severity: page
        annotations:
          summary: "{{ $labels.table }} has a critical finding"
      - alert: LakeTableDegraded
        expr: max by (table, path) (lakedoctor_table_findings{severity="warning"}) > 0
        for: 2h
        labels:
          severity: ticket
        annotations:
          summary: "{{ $labels.table }} has had a warning for two hours"
      - alert: LakeTableNotScanned
        expr: >
          time() - max by (table, path) (lakedoctor_table_last_scan_timestamp_seconds) > 2 * 86400
          unless max by (table, path) (lakedoctor_table_paused) == 1
        for: 1h
        labels:
          severity: ticket
        annotations:
          summary: "{{ $labels.table }} has not been scanned for two days"
      - alert: LakedoctorAlertsStuck
        expr: max(lakedoctor_alerts_pending) > 0
        for: 30m
        labels:
          severity: page
        annotations:
          summary: "lakedoctor cannot deliver its alerts. GET /api/v1/alerts?state=pending says why"
