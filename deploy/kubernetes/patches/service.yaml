# What the room, quest and inventory pods have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  # Callers take about ten seconds to find a new replica. The next one is stopped only after that.
  minReadySeconds: 15
  template:
    metadata:
      labels: { tier: service }
    spec:
      dnsConfig:
        # Looking up PostgreSQL's or Redis's name has no other timeout.
        options: [{ name: timeout, value: "1" }]
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: { matchLabels: { tier: service } }
          matchLabelKeys: [app]
      initContainers:
        # Any number may run at once: one applies what is missing, and the others wait for it.
        - name: migrate
          image: madang
          args: [migrate]
          env:
            - name: MADANG_DATABASE
              valueFrom: { secretKeyRef: { name: madang-stores, key: database } }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
      containers:
        - name: madang
          image: madang
          envFrom: [{ configMapRef: { name: madang-settings } }]
          env:
            - name: MADANG_DATABASE
              valueFrom: { secretKeyRef: { name: madang-stores, key: database } }
            - name: REDIS_PASSWORD
              valueFrom: { secretKeyRef: { name: madang-stores, key: redis-password } }
            - { name: MADANG_REDIS, value: "redis://:$(REDIS_PASSWORD)@redis:6379" }
            - { name: MADANG_CONTENT, value: /game }
            - { name: MADANG_METRICS_PORT, value: "7404" }
            - { name: MADANG_QUEST_ADDRESS, value: "quest:7401" }
            - { name: MADANG_INVENTORY_ADDRESS, value: "inventory:7402" }
          ports: [{ name: metrics, containerPort: 7404 }]
          startupProbe:
            httpGet: { path: /livez, port: metrics }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /livez, port: metrics }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: metrics }
            periodSeconds: 2
            timeoutSeconds: 2
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: keys, mountPath: /var/lib/madang/keys, readOnly: true }
            - { name: game, mountPath: /game, readOnly: true }
      volumes:
        - name: keys
          secret: { secretName: madang-keys, defaultMode: 0440 }
        - name: game
          configMap: { name: madang-game }
