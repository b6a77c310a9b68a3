-- In the map, the farmer's `route` refers to a polyline.
require("stagecue/ai").patrol(self.props.route, { pause = 1 })
