# The only public part. There is one Caddy, because several would have to share the certificates.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: door
spec:
  serviceName: door
  selector:
    matchLabels: { app: door }
  template:
    metadata:
      labels: { app: door }
    spec:
      securityContext:
        sysctls: [{ name: net.ipv4.ip_unprivileged_port_start, value: "80" }]
      containers:
        - name: caddy
          image: caddy:2.11
          env:
            - name: DOMAIN
              valueFrom: { configMapKeyRef: { name: madang-settings, key: DOMAIN } }
            - { name: NODE_SUFFIX, value: .room-nodes }
          ports:
            - { name: https, containerPort: 443 }
            - { name: http, containerPort: 80 }
          readinessProbe:
            tcpSocket: { port: http }
            periodSeconds: 2
          livenessProbe:
            tcpSocket: { port: http }
          resources:
            requests: { cpu: "1", memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            # The image's program is marked with this capability, and cannot start without it.
            capabilities: { drop: [ALL], add: [NET_BIND_SERVICE] }
          volumeMounts:
            - { name: caddyfile, mountPath: /etc/caddy, readOnly: true }
            - { name: certificates, mountPath: /data }
            - { name: config, mountPath: /config }
      volumes:
        - name: caddyfile
          configMap: { name: caddyfile }
        - name: config
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: certificates
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: door
spec:
  type: LoadBalancer
  selector: { app: door }
  ports:
    - { name: https, port: 443 }
    - { name: http, port: 80 }
