apiVersion: v2
name: lakedoctor
description: Diagnoses Spark lakehouse jobs and tables
type: application
version: 0.1.0
appVersion: "0.1.0"
kubeVersion: ">=1.25.0-0"
