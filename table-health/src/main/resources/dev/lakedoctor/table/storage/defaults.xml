<?xml version="1.0" encoding="UTF-8"?>
<!-- Replaces Hadoop's defaults, and yields to the user's own files. Hadoop would retry a dead host for many minutes. -->
<configuration>
  <property><name>fs.s3a.aws.credentials.provider</name><value>org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider,software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider</value></property>
  <property><name>fs.s3a.input.stream.type</name><value>classic</value></property>
  <property><name>fs.s3a.change.detection.version.required</name><value>false</value></property>
  <property><name>fs.s3a.ssl.channel.mode</name><value>default_jsse_with_gcm</value></property>
  <property><name>fs.s3a.connection.establish.timeout</name><value>15s</value></property>
  <property><name>fs.s3a.connection.timeout</name><value>30s</value></property>
  <property><name>fs.s3a.attempts.maximum</name><value>2</value></property>
  <property><name>fs.s3a.retry.limit</name><value>2</value></property>
  <property><name>fs.s3a.retry.throttle.limit</name><value>8</value></property>
  <property><name>ipc.client.connect.timeout</name><value>15000</value></property>
  <property><name>ipc.client.connect.max.retries</name><value>2</value></property>
  <property><name>ipc.client.connect.max.retries.on.timeouts</name><value>2</value></property>
  <property><name>ipc.client.rpc-timeout.ms</name><value>60000</value></property>
  <property><name>dfs.client.failover.max.attempts</name><value>4</value></property>
  <property><name>dfs.client.socket-timeout</name><value>30000</value></property>
  <property><name>fs.azure.io.retry.max.retries</name><value>4</value></property>
</configuration>
