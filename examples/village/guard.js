import { patrol } from 'stagecue/ai';

patrol(self.props.route, { pause: 1 });
