title: A course from version 0.1.0
format: [md]
