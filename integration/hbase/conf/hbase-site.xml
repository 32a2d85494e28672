<!-- The launcher gives each ${hbsalt.*} value as a Java system property. -->
<configuration>
  <property><name>hbase.tmp.dir</name><value>${hbsalt.data}</value></property>

  <!-- A local file system can't hsync. Writes still go through the write-ahead log. -->
  <property><name>hbase.unsafe.stream.capability.enforce</name><value>false</value></property>
  <property><name>hbase.wal.provider</name><value>filesystem</value></property>

  <!-- One JVM holds ZooKeeper, the master and four region servers, which share its heap. -->
  <property><name>hbase.regionservers</name><value>4</value></property>
  <property><name>hbase.master.wait.on.regionservers.mintostart</name><value>4</value></property>
  <property><name>hbase.master.port</name><value>0</value></property>
  <property><name>hbase.regionserver.port</name><value>0</value></property>
  <property><name>hbase.zookeeper.property.clientPort</name><value>${hbsalt.zookeeper.port}</value></property>
  <property><name>hbase.regionserver.global.memstore.size</name><value>0.1</value></property>
  <property><name>hfile.block.cache.size</name><value>0.1</value></property>

  <!-- A family can have BROTLI compression. Its library is not here, so gzip stands in. -->
  <property><name>hbase.io.compress.brotli.codec</name><value>org.apache.hadoop.hbase.io.compress.ReusableStreamGzipCodec</value></property>

  <!-- The defaults are too short on a machine that is also compiling. -->
  <property><name>zookeeper.session.timeout.localHBaseCluster</name><value>120000</value></property>
  <property><name>hbase.master.start.timeout.localHBaseCluster</name><value>600000</value></property>
  <property><name>hbase.master.init.timeout.localHBaseCluster</name><value>600000</value></property>

  <!-- Loopback only. The info pages would bind every address. -->
  <property><name>hbase.zookeeper.quorum</name><value>127.0.0.1</value></property>
  <property><name>hbase.zookeeper.property.clientPortAddress</name><value>127.0.0.1</value></property>
  <property><name>hbase.master.hostname</name><value>localhost</value></property>
  <property><name>hbase.unsafe.regionserver.hostname</name><value>localhost</value></property>
  <property><name>hbase.master.ipc.address</name><value>127.0.0.1</value></property>
  <property><name>hbase.regionserver.ipc.address</name><value>127.0.0.1</value></property>
  <property><name>hbase.regionserver.thrift.ipaddress</name><value>127.0.0.1</value></property>
  <property><name>hbase.master.info.port</name><value>-1</value></property>
  <property><name>hbase.regionserver.info.port</name><value>-1</value></property>
  <property><name>hbase.thrift.info.port</name><value>-1</value></property>

  <!-- Quick table changes: the master does not wait to gather work, and a gateway polls it four
       times as often, for the same two minutes or so in all. -->
  <property><name>hbase.assignment.dispatch.wait.msec</name><value>5</value></property>
  <property><name>hbase.procedure.remote.dispatcher.delay.msec</name><value>5</value></property>
  <property><name>hbase.client.pause</name><value>25</value></property>
  <property><name>hbase.client.retries.number</name><value>34</value></property>

  <!-- A region that was just split can split or merge again once its old files are discharged. -->
  <property><name>hbase.hfile.compaction.discharger.interval</name><value>1000</value></property>

  <!-- Regions stay where a test finds or puts them. -->
  <property><name>hbase.balancer.period</name><value>2147483647</value></property>

  <!-- For `admin throttle`. -->
  <property><name>hbase.quota.enabled</name><value>true</value></property>
  <property><name>hbase.quota.refresh.period</name><value>2000</value></property>
</configuration>
