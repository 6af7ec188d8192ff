title: Three points
points: [0, 1, 4]
rules: [single]
detail: answers
