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
  <!-- Hadoop's defaults for gs:// are those of hadoop-gcp, whose block size Google's connector cannot parse. -->
  <property><name>fs.gs.block.size</name><value>67108864</value></property>
  <property><name>fs.gs.auth.type</name><value>${google.cloud.auth.type}</value></property>
  <property><name>fs.gs.impl</name><value>com.google.cloud.hadoop.fs.gcs.GoogleHadoopFileSystem</value></property>
  <property><name>google.cloud.auth.type</name><value>APPLICATION_DEFAULT</value></property>
  <property><name>fs.gs.http.connect-timeout</name><value>15s</value></property>
  <property><name>google.cloud.http.read-timeout</name><value>30000</value></property>
  <property><name>fs.gs.http.max.retry</name><value>4</value></property>
  <!-- Only renames and empty folders need it, and it asks for a permission that readers of objects lack. -->
  <property><name>fs.gs.hierarchical.namespace.folders.enable</name><value>false</value></property>
  <property><name>fs.azure.io.retry.max.retries</name><value>4</value></property>
  <property><name>fs.azure.custom.token.fetch.retry.count</name><value>0</value></property>
  <property><name>fs.azure.oauth.token.fetch.retry.max.retries</name><value>2</value></property>
  <property><name>fs.azure.ssl.channel.mode</name><value>Default_JSSE_with_GCM</value></property>
  <!-- The JDK's client opens no connections in advance, and obeys https.proxyHost. -->
  <property><name>fs.azure.networking.library</name><value>JDK_HTTP_URL_CONNECTION</value></property>
  <property><name>fs.azure.skipUserGroupMetadataDuringInitialization</name><value>true</value></property>
  <!-- Otherwise a read fails as soon as a running application adds to its event log. -->
  <property><name>fs.azure.io.read.tolerate.concurrent.append</name><value>true</value></property>
</configuration>
